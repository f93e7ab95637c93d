// One rectangle of the interface, placed in pixels from the window's top left corner.

uniform vec2 window_size;
uniform vec4 box;  // left, top, width, height

in vec4 p3d_Vertex;

out vec2 at;

void main() {
    at = p3d_Vertex.xy * 0.5 + 0.5;
    gl_Position = vec4(((box.xy + at * box.zw) / window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
