uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec3 texture_place;  // a third value is how open it lies to the light
in vec3 heading;

out vec3 own_point;
out vec3 own_normal;
out vec3 point;
out vec3 place;
out vec3 along;

void main() {
    own_point = p3d_Vertex.xyz;
    own_normal = p3d_Normal;
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    place = texture_place;
    along = heading;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
