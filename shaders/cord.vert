// The cord is a ribbon that faces the eye, shaded as a round braid. Its shadow is the ribbon laid flat.

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;  // x, y, and the length of cord up to here
in vec3 p3d_Normal;  // the cord's direction, and -1 or 1 for the ribbon's two edges

out vec3 centre;
out vec3 tangent;
out vec2 ribbon;  // along, in metres; across, in radii

const float RADIUS = 0.002;

void main() {
    centre = vec3(p3d_Vertex.xy, RADIUS);
    tangent = vec3(p3d_Normal.xy, 0.0);
#if SHADOW
    ribbon = vec2(p3d_Vertex.z, 3.6 * p3d_Normal.z);
    vec3 corner = vec3(centre.xy + vec2(tangent.y, -tangent.x) * ribbon.y * RADIUS, 0.0);
#else
    ribbon = vec2(p3d_Vertex.z, 1.25 * p3d_Normal.z);
    vec3 corner = centre + normalize(cross(tangent, eye - centre)) * ribbon.y * RADIUS;
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(corner, 1.0);
}
