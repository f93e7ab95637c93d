// Any mesh. MIRRORED draws it as its image in the table. SHADED works out the hand's shadow on it.
// SEE_THROUGH fades it where it would hide something.

#include "common.glsl"

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec3 map_place;  // u, v, and how open it lies to the light

invariant gl_Position;  // a hand is drawn twice, at the same depth
out vec3 own_point;
out vec3 point;
out vec3 normal;
out vec2 uv;
out vec4 open;
out float solidity;

#if MIRRORED
uniform vec2 polish;
uniform vec2 mirror_lean;  // a rough table mirrors each of the studio's passes a little aslant
#endif

#if SEE_THROUGH
#include "see_through.glsl"
#endif

void main() {
    own_point = p3d_Vertex.xyz;
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    uv = map_place.xy;
    open = vec4(vec3(min(1.0, 1.4 * map_place.z)), map_place.z);
    solidity = 1.0;
#if SHADED
    open *= past_hand(point + normal * 0.003, normal);
#endif
#if SEE_THROUGH
    solidity = hand_colours[0].a * before_spots(point);
#endif
#if MIRRORED
    gl_Position = p3d_ViewProjectionMatrix * vec4(point.xy + mirror_lean * polish.x * polish.x * point.z, -point.z, 1.0);
#else
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
#endif
}
