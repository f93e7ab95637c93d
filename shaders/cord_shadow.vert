// A ribbon on the table, along the cord.

#include "common.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;  // across the cord, and -1 or 1 for the ribbon's two edges

out float aside;    // in radii
out float cast_to;  // where the first lamp's shadow lies

void main() {
    cast_to = -dot(lamp_ways[0].xy, p3d_Normal.xy) / lamp_ways[0].z;
    aside = 4.0 * p3d_Normal.z;
    gl_Position = p3d_ViewProjectionMatrix * vec4(p3d_Vertex.xy + p3d_Normal.xy * aside * CORD_RADIUS, 0.0, 1.0);
}
