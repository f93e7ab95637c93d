// Skin, cloth, fibre and varnish, by KIND in that order.

#include "surface.glsl"

in vec3 normal;
in vec4 open;
in float solidity;

// From the table, which is darker beside whatever lies on it.
vec3 bounced_light(vec3 n) {
    vec3 shade = vec3(eased(-0.003, 0.012, point.z));
#if STUDIO
    shade = mix(mapped_shade(point.xy + n.xy * (0.002 + point.z)).rgb, vec3(0.8), eased(0.0, 0.03, point.z));
#endif
    return ground.rgb * (0.5 - 0.5 * n.z) * mix(shade * (0.4 + 0.6 * open.w), vec3(0.5), step(point.z, -0.001));
}

#if KIND == 0
// Light wanders under the skin, the red furthest: so red ignores the relief, and seeps into the shadows.
vec3 diffuse_light(vec3 smooth_normal, vec3 n) {
    vec3 light = ambient_light(n) * mix(vec3(open.w), vec3(sqrt(abs(open.w))), vec3(0.6, 0.15, 0.0));
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        float facing = dot(smooth_normal, lamp_ways[lamp].xyz);
        float wrapped = max(facing * 0.66 + 0.34, 0.0);
        vec3 lit = mix(vec3(facing_lamp(n, lamp)), vec3(0.88 * wrapped * sqrt(wrapped)), vec3(0.85, 0.38, 0.28));
        light += lamp_lights[lamp].rgb * lit * mix(vec3(open[lamp]), vec3(sqrt(abs(open[lamp]))), vec3(0.55, 0.1, 0.0));
    }
    return light;
}
#else
vec3 diffuse_light(vec3 smooth_normal, vec3 n) {
    return room_light(normalize(n + 0.25 * smooth_normal), open);
}
#endif

// A fibre mirrors each lamp in a cone about its own length.
vec3 fibre_glints(Surface surface, vec3 view) {
    vec3 light = vec3(0.0);
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        float off = dot(surface.fibre, normalize(lamp_ways[lamp].xyz + view));
        float glint = 1.0 / (1.0 + 14.0 * off * off);
        light += lamp_lights[lamp].rgb * glint * glint * facing_lamp(surface.normal, lamp) * open[lamp];
    }
    return light * (0.05 + 0.16 * surface.albedo);
}

void main() {
    vec3 view = normalize(viewer() - point);
    vec3 smooth_normal = normalize(normal);
#if TWO_SIDED && !MIRRORED
    smooth_normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
    Surface surface = surface_at(smooth_normal);
    vec3 n = surface.normal;
    float facing = dot(n, view);
    vec3 lit = diffuse_light(smooth_normal, n);
#if STUDIO && KIND != 0
    // An upright face stands on the very edge of its own shadow, so it looks a little way out.
    lit *= mix(mapped_shade(point.xy + 0.001 * smooth_normal.xy).a, 1.0, eased(0.0, 0.008, abs(point.z)));
#endif
    // Light that goes into a hollow comes out dyed more deeply.
    vec3 hollow = surface.openness / (1.0 - 0.6 * surface.albedo * (1.0 - surface.openness));
    vec3 light = surface.albedo * hollow * (lit + bounced_light(n));
#if KIND == 1
    light += (0.5 * surface.albedo + 0.02) * schlick(0.7 * dot(smooth_normal, view)) * (lit + 0.3 * open.w) * hollow;
#elif KIND == 2
    light = 0.9 * light + fibre_glints(surface, view) * surface.openness * surface.openness * material_extras.x;
#else
    vec3 ray = reflect(-view, n);
    float in_sight = surface.openness * open.w * (0.4 + 0.6 * open.x);
    vec3 seen = mix(ground.rgb, room(ray, blur_of(surface.roughness)), eased(-0.3, 0.2, ray.z));
    light = mix(light, seen * in_sight, coat(facing, surface.roughness, material_extras.x));
#endif
    float opacity = solidity;
#if SEE_THROUGH
    opacity = mix(opacity, hand_colours[0].a, 0.7 * eased(0.55, 0.1, dot(smooth_normal, view)));  // keeps its outline
#if KIND == 1
    opacity *= eased(0.95, 0.7, uv.y);  // A sleeve has no end that could be seen.
#endif
#endif
#if KIND == 1 && (SEE_THROUGH || HEADLESS)
    opacity *= eased(0.36, 0.24, point.z);  // The players have no heads, so they fade away below the shoulder.
#endif
#if !(SEE_THROUGH || HEADLESS)
    // The window's hands and sleeves do without, since their normals turn away within a fold, which leaves holes.
    opacity *= outline_coverage(smooth_normal, view);
#endif
    colour = finished(light, opacity);
}
