// What the fragment shaders of meshes share: a material's maps, smooth outlines, and mirror images.

#include "common.glsl"

uniform vec4 material;         // its colour and roughness
uniform vec3 material_extras;  // its specular strength, and how often the relief repeats
#if COLOURED
uniform sampler2D colour_map;
#endif
#if RELIEF
uniform sampler2D relief_map;
#endif

in vec3 point;
in vec2 uv;

out vec4 colour;

struct Surface {
    vec3 albedo;
    float roughness;
    vec3 normal;
    float openness;
    vec3 fibre;
};

Surface surface_at(vec3 n) {
    float bias = mipmap_bias(point);
    Surface surface = Surface(material.rgb, material.a, n, 1.0, vec3(0.0));
#if COLOURED
    vec4 dye = texture(colour_map, uv, bias);
    surface.albedo *= dye.rgb * dye.rgb;
    surface.roughness *= dye.a;
#endif
#if RELIEF
    vec4 relief = texture(relief_map, uv * material_extras.yz, bias);
    vec3 across_x = cross(dFdy(point), n), across_y = cross(n, dFdx(point));
    float handedness = sign(dot(dFdx(point), across_x));
    vec3 along_u = across_x * dFdx(uv.x) + across_y * dFdy(uv.x);
    vec3 along_v = across_x * dFdx(uv.y) + across_y * dFdy(uv.y);
    along_u *= handedness * inversesqrt(dot(along_u, along_u) + 1e-30);
    along_v *= handedness * inversesqrt(dot(along_v, along_v) + 1e-30);
    vec2 slopes = (relief.rg - 128.0 / 255.0) * (1.5 * 255.0 / 127.0);
    surface.normal = normalize(n - along_u * slopes.x - along_v * slopes.y);
    surface.openness = relief.b;
    float lay = (relief.a - 0.5) * PI;
    surface.fibre = along_v * cos(lay) + along_u * sin(lay);
#endif
    return surface;
}

// This falls off linearly towards the outline, which gives a clean edge without MSAA.
float outline_coverage(vec3 n, vec3 view) {
    float from_outline = dot(n, view) * abs(dot(n, view));
    return eased(-0.25, 1.0, from_outline / max(fwidth(from_outline), 1e-5));
}

#if MIRRORED
uniform vec2 polish;  // the table's roughness and specular strength

vec3 viewer() {
    return eye * vec3(1.0, 1.0, -1.0);
}

// A mirror image takes the place of the room in the table's sheen, and a rough table loses it with height.
vec4 finished(vec3 light, float coverage) {
    vec3 ray = normalize(point - viewer());
    vec2 hit = abs(point.xy - ray.xy * point.z / ray.z);
    float share = coat(ray.z, polish.x, polish.y);
    float sheen = share * room(ray, blur_of(polish.x)).g;
    float opacity = sheen / (sheen + ground.g);
    coverage *= exp(-260.0 * polish.x * polish.x * point.z) * step(max(hit.x, hit.y), table_size) * step(0.0, point.z);
    return vec4(developed(min(light * share / opacity, mix(4.0, 0.6, eased(0.12, 0.25, polish.x)))), opacity * coverage);
}
#else
vec3 viewer() {
    return eye;
}

vec4 finished(vec3 light, float coverage) {
    return shown(light, point, coverage);
}
#endif
