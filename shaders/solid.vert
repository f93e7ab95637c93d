// Any solid mesh. With `mirror` at -1 it is drawn as its reflection in the table.

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform float mirror;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;

out vec3 own_point;
out vec3 point;
out vec3 normal;

void main() {
    own_point = p3d_Vertex.xyz;
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point.xy, point.z * mirror, 1.0);
}
