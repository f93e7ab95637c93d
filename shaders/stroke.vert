// Thin lines, each with its own colour.

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec4 p3d_Color;

out vec4 tint;

void main() {
    tint = p3d_Color;
    gl_Position = p3d_ViewProjectionMatrix * p3d_Vertex;
}
