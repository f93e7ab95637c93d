// Any solid mesh. With `mirror` at -1 it is drawn as its reflection in the table.

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform float mirror;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;

out vec3 own_point;
out vec3 point;
out vec3 normal;
#if POLISHED
uniform vec3 half_size;
uniform vec3 finish;

out vec3 polish;

// A tumbled face is never quite plane to the light: it is domed and gently wavy, each in its own way.
vec3 polished_normal() {
    vec3 spread = p3d_Vertex.xyz / half_size;
    vec3 waves = sin(spread.yzx * vec3(2.3, 1.7, 2.0) + spread * 1.4 + finish.y * vec3(40.0, 57.0, 71.0));
    vec3 bend = 0.2 * spread + 0.035 * waves;
    return p3d_Normal + bend - p3d_Normal * dot(bend, p3d_Normal);
}
#endif

void main() {
    own_point = p3d_Vertex.xyz;
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
#if POLISHED
    polish = mat3(p3d_ModelMatrix) * polished_normal();
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(point.xy, point.z * mirror, 1.0);
}
