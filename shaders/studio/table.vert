// The whole picture, with the ray through each corner.
uniform mat4 rays;

in vec4 p3d_Vertex;

out vec3 ray;
out vec2 at;

void main() {
    ray = mat3(rays) * vec3(p3d_Vertex.xy, 1.0);
    at = p3d_Vertex.xy * 0.5 + 0.5;
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
}
