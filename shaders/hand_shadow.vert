// A hand's shadow is soft, so it is worked out at the corners of a web that is finest under the fingertips.

#include "common.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec2 web_middle;

in vec4 p3d_Vertex;

out vec3 shade;

const float FAINTEST = 0.035;

void main() {
    vec3 point = vec3(web_middle + p3d_Vertex.xy, 0.0);
    point.xy = mix(clamp(point.xy, -table_size, table_size), point.xy, ground.a);
    vec3 dark = 1.0 - table_shade(past_hand(point, vec3(0.0, 0.0, 1.0)));
    // Skin gives back some of the light that it takes.
    shade = developed_shade(1.0 - max(dark - FAINTEST, 0.0) * (1.0 - 0.35 * hand_colours[0].rgb));
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
    gl_Position.z = gl_Position.w * (1.0 + 0.8 * FAINTEST - dark.g);  // the far plane trims off what is unshaded
}
