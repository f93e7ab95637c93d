// One pass, to be added to the others. LAYER 0 is the table behind the solids, 1 the solids alone, 2 their shadows.
// Alpha is the solids' coverage, or in layer 0 the gap between passes.
uniform vec3 lens_point;
uniform vec2 sheen;  // its strength, and 1 if the mirror image is drawn
uniform sampler2D solids;
uniform sampler2D mirror;
uniform sampler2D grain;
uniform sampler2D table_sky;

in vec3 ray;
in vec2 at;

out vec4 colour;

const float GRAIN_TILE = 0.072;

vec3 table_light(vec3 point, vec3 shade) {
    float bias = lens.z + log2(1.0 + 0.6 * pass_gap(lens_point, point));
    vec4 coarse = texture(surface, point.xy / table.zw, bias);
    vec4 fine = texture(grain, (point.xy + vec2(0.03, 0.0) * sin(point.y * 31.0)) / GRAIN_TILE, bias);
    vec3 n = normalize(vec3((0.5 - fine.gb) * 0.5, 1.0));
    vec3 view = normalize(-ray);
    vec3 onward = reflect(-view, n);
    vec4 mirrored = textureLod(mirror, at, 0.0) * sheen.y;
    vec3 room = textureLod(table_sky, on_sky(normalize(onward + (point - onward * dot(point, onward)) * 0.8)), 0.0).rgb;
    vec3 seen = room * (1.0 - mirrored.a) * mix(shade, vec3(1.0), 0.35) + mirrored.rgb;
    float gloss = sheen.x * coarse.a * fine.a * 2.4 * (0.04 + 0.5 * schlick(view.z));
    vec3 matt = coarse.rgb * coarse.rgb * pow(vec3(fine.r * 2.0), vec3(0.9, 1.05, 1.2)) * shade * (0.9 + 1.2 * n.y);
    return (matt * (1.0 - gloss) + seen * gloss) * light_pool(point.xy);
}

void main() {
    vec3 point = lens_point + ray * lens_point.z / max(-ray.z, 0.004);
    vec3 shade = textureLod(light_map, on_light_map(point.xy), 0.0).rgb;
#if LAYER == 2
    colour = vec4(shade * shade, 1.0);
#elif LAYER == 1
    vec4 solid = texelFetch(solids, ivec2(gl_FragCoord.xy), 0);
    colour = vec4(solid.rgb, min(solid.a, 1.0));
#else
    vec4 solid = texelFetch(solids, ivec2(gl_FragCoord.xy), 0) - vec4(0.0, 0.0, 0.0, 1.0);
    colour = mix(vec4(table_light(point, shade * shade), pass_gap(lens_point, point)), solid, step(0.0, solid.a));
#endif
}
