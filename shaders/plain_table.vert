// A rough top at the lowest tier. Its sheen is so soft that light and tone curve can be worked out at the corners.

#include "common.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 material;
uniform vec2 polish;

in vec4 p3d_Vertex;
in vec3 map_place;

out vec2 uv;
out vec3 undyed;  // the pixel is taken to be linear in the colour map
out vec3 by_dye;

void main() {
    vec3 up = vec3(0.0, 0.0, 1.0), view = normalize(eye - p3d_Vertex.xyz);
    float share = coat(view.z, polish.x, polish.y);
    vec3 sheen = share * room(reflect(-view, up), blur_of(polish.x));
    vec3 matt = (1.0 - share) * ground.rgb * room_light(up, vec4(1.0));
    vec3 dark = developed(0.64 * (sheen + matt)), light = developed(1.21 * (sheen + matt));  // pores have no sheen
    vec3 slope = (light - dark) / 0.3;
    undyed = dark - 0.8 * slope;
    by_dye = slope * sqrt(material.rgb / ground.rgb);
    uv = map_place.xy;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
