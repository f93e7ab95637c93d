// Skin (KIND 0) or a sleeve at the lowest tier. A hand may fill a third of the window, so its light and the
// tone curve are worked out at the corners.

#include "common.glsl"
#include "see_through.glsl"

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 material;
uniform vec3 material_extras;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec3 map_place;  // u, v, and how open it lies to the light

invariant gl_Position;  // a hand is drawn twice, at the same depth
out vec2 uv;
out vec3 undyed;  // the pixel is taken to be linear in the colour map
out vec3 by_dye;
out float solidity;

const float DARK_DYE = 0.5;
const float LIGHT_DYE = 0.85;

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec3 n = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    vec3 view = normalize(eye - point);
    float facing = dot(n, view);
    vec4 open = vec4(vec3(min(1.0, 1.4 * map_place.z)), map_place.z) * past_hand(point + n * 0.003, n);
    vec3 lit = room_light(n, open);
    vec3 sheen = vec3(0.0);
#if KIND == 0
    // Light wanders under the skin, the red furthest, and seeps into the shadows.
    vec3 wrapped = room_light(normalize(n + 0.6 * lamp_ways[0].xyz), sqrt(open));
    lit = mix(lit, 0.9 * wrapped, vec3(0.6, 0.25, 0.18));
    vec3 ray = reflect(-view, n);
    vec3 seen = mix(ground.rgb, room(ray, 0.4), eased(-0.3, 0.2, ray.z));
    sheen = seen * open.w * (0.4 + 0.6 * open.x) * coat(max(facing, 0.2), 0.55, material_extras.x);
#else
    sheen = (0.25 * material.rgb + 0.01) * schlick(0.7 * facing) * (lit + 0.3 * open.w);
    lit *= 0.85;  // what the hollows of the stitches take
#endif
    vec3 bounced = ground.rgb * (0.5 - 0.5 * n.z) * eased(-0.003, 0.012, point.z) * (0.4 + 0.6 * open.w);
    vec3 matt = material.rgb * (lit + bounced);
    vec3 dark = developed(sheen + matt * DARK_DYE * DARK_DYE);
    by_dye = (developed(sheen + matt * LIGHT_DYE * LIGHT_DYE) - dark) / (LIGHT_DYE - DARK_DYE);
    undyed = dark - DARK_DYE * by_dye;
    uv = map_place.xy;
    solidity = hand_colours[0].a * before_spots(point);
    solidity = mix(solidity, hand_colours[0].a, 0.7 * eased(0.55, 0.1, facing));  // it keeps its outline
#if KIND == 1
    solidity *= eased(0.95, 0.7, uv.y) * eased(0.36, 0.24, point.z);  // as in matt.frag
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
