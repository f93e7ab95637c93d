uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 area;  // its middle, and its half size

in vec4 p3d_Vertex;

out vec2 at;
out vec2 point;

void main() {
    at = p3d_Vertex.xy * 0.5 + 0.5;
    point = area.xy + p3d_Vertex.xy * area.zw;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 0.0, 1.0);
}
