// Lines as ribbons that face the eye, since OpenGL's own are one pixel wide.

#include "common.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;  // along the line, as long as its half width in radians; reversed for the other edge
in vec4 p3d_Color;

out vec4 tint;

void main() {
    tint = p3d_Color;
    vec3 view = eye - p3d_Vertex.xyz;
    vec3 aside = normalize(cross(p3d_Normal, view)) * length(p3d_Normal) * length(view);
    gl_Position = p3d_ViewProjectionMatrix * vec4(p3d_Vertex.xyz + aside, 1.0);
}
