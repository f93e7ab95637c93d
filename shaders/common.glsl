// What the shaders of the table and its things share: the room's light, the hand's shadow and the tone curve.
// TIER is 0, 1 or 2 for the window's qualities, and 3 for the studio, which gets linear light.
// A level white table gets a light of 1.

#define STUDIO (TIER == 3)

const float PI = 3.14159265;
const float CORD_RADIUS = 0.002;
const float SKY_REACH = 1.15;
const int LAMPS = 3;
const int CAPSULES = 21;
const int SHADING_LAMPS = TIER > 0 ? LAMPS : 1;  // the others are shaded as the rest of the room is

uniform vec3 eye;
uniform vec4 lamp_ways[LAMPS];  // and their angular radii
uniform vec4 lamp_lights[LAMPS];
uniform mat4 ambient;
uniform mat4 table_shares;  // of the table's light: each lamp's, and the rest of the room's
uniform vec4 ground;  // the table's mean colour, and 1 if it is a seamless backdrop
uniform float table_size;
uniform sampler2D sky;
uniform float sky_texel;  // rad
uniform vec4 lens;        // the focus, the gap between passes at infinity in pixels, and two mipmap biases
uniform vec4 capsules[2 * CAPSULES];  // a hand's: one end and the radius, the other end and 1 for a sleeve
uniform vec4 hand_colours[2];         // its skin, with its opacity, and its sleeve

// GLSL's smoothstep, which is undefined when it runs downhill, as it often does here.
float eased(float from, float to, float at) {
    float share = clamp((at - from) / (to - from), 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

float schlick(float facing) {
    float grazing = 1.0 - clamp(facing, 0.0, 1.0);
    return grazing * grazing * grazing * grazing * grazing;
}

// The share of light that a clear coat mirrors.
float coat(float facing, float roughness, float specular) {
    return specular * (0.04 + 0.96 * schlick(facing) * (1.0 - roughness) * (1.0 - roughness));
}

float blur_of(float roughness) {
    return 1.25 * roughness * roughness;
}

// What a ray sees above the table, blurred by that angle.
vec3 room(vec3 ray, float blur) {
    vec2 at = ray.xy / (1.0 + max(ray.z, -0.1)) * (0.5 / SKY_REACH) + 0.5;
    return textureLod(sky, at, log2(1.0 + min(blur, 0.45) / sky_texel)).rgb;
}

vec3 ambient_light(vec3 n) {
    return max((ambient * vec4(n, 1.0)).rgb, 0.0);
}

// A wide lamp lights a little way round the side.
float facing_lamp(vec3 n, int lamp) {
    float facing = dot(n, lamp_ways[lamp].xyz);
    float width = lamp_ways[lamp].w;
    float partly = clamp(facing + width, 0.0, 2.0 * width);
    return max(facing, partly * partly / (4.0 * width));
}

// `open` is how much of each lamp is in sight, and of the rest of the room.
vec3 room_light(vec3 n, vec4 open) {
    vec3 light = ambient_light(n) * open.w;
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        light += lamp_lights[lamp].rgb * facing_lamp(n, lamp) * open[lamp];
    }
    return light;
}

// From a point to a capsule's axis, where a ray from there passes it most closely.
vec3 passing(vec3 start, vec3 axis, vec3 ray) {
    float along = dot(axis, ray);
    float share = (dot(start, ray) * along - dot(start, axis)) / (dot(axis, axis) - along * along + 1e-9);
    return start + axis * clamp(share, 0.0, 1.0);
}

// The `open` of a point, past the hand.
vec4 past_hand(vec3 point, vec3 n) {
    vec4 open = vec4(1.0);
    for (int i = 0; i < (hand_colours[0].a > 0.0 ? CAPSULES : 0); i++) {
        vec3 start = capsules[2 * i].xyz - point;
        vec3 axis = capsules[2 * i + 1].xyz - capsules[2 * i].xyz;
        float radius = capsules[2 * i].w;
        float half_length = 0.5 * length(axis) + 0.3 * radius;
        for (int lamp = 0; lamp < SHADING_LAMPS; lamp++) {
            vec3 nearest = passing(start, axis, lamp_ways[lamp].xyz);
            float ahead = dot(nearest, lamp_ways[lamp].xyz);
            float miss = sqrt(max(dot(nearest, nearest) - ahead * ahead, 0.0));
            float penumbra = lamp_ways[lamp].w * max(ahead, 0.0) + 0.001;
            float cover = eased(-penumbra, penumbra, radius - miss) - eased(-penumbra, penumbra, -radius - miss);
            open[lamp] *= 1.0 - cover * min(1.0, 0.9 * half_length / penumbra) * eased(0.0, radius, ahead);
        }
        vec3 nearest = start + axis * clamp(-dot(start, axis) / dot(axis, axis), 0.0, 1.0);
        float reach = inversesqrt(max(dot(nearest, nearest), radius * radius));
        open.w *= 1.0 - radius * reach * min(0.8, half_length * reach) * max(dot(nearest, n) * reach, 0.0);
    }
    return mix(vec4(1.0), TIER > 0 ? open : open.xwww, hand_colours[0].a);
}

// The share of the table's light that is left.
vec3 table_shade(vec4 open) {
    return (table_shares * open).rgb;
}

#if STUDIO
uniform sampler2D light_map;
uniform float light_map_size;

// Past stones, pouch and cord. Alpha leaves out the cord.
vec4 mapped_shade(vec2 point) {
    vec4 root = textureLod(light_map, point / light_map_size * 0.5 + 0.5, 0.0);
    return root * root;
}
#endif

// Out of focus, the studio's passes land apart. Blurring each by the gap hides that there are only so many.
float pass_gap(vec3 point) {
    return lens.y * abs(1.0 - lens.x / distance(eye, point));
}

float mipmap_bias(vec3 point) {
#if STUDIO
    return lens.z + log2(1.0 + 0.6 * pass_gap(point));
#else
    return -0.6;  // seen aslant it would blur, and anisotropy is too slow
#endif
}

// The curve of render/tone_mapping.py, with sRGB's gamma fitted by square roots.
vec3 developed(vec3 light) {
#if STUDIO
    return light;
#else
    light = max(light * GAIN, 1e-6);
    float peak = max(light.r, max(light.g, light.b));
    float over = max(peak - KNEE, 0.0);
    float bent = peak - over + over * (1.0 - KNEE) / (over + 1.0 - KNEE);
    light *= bent / peak;
    light = mix(vec3(bent), light * light / (light + TOE) * (1.0 + TOE), 1.0 / (1.0 + WASH * (peak - bent)));
    vec3 root = sqrt(light);
    return min(12.92 * light, max(0.8174 * root + 0.3121 * sqrt(root) - 0.0499 * light - 0.0799, 0.03));
#endif
}

// What multiplies a developed picture, to put it in that shade.
vec3 developed_shade(vec3 shade) {
#if STUDIO
    return shade;
#else
    return sqrt(max(shade, 0.004)) * (0.93 + 0.07 * shade);
#endif
}

// The studio's alpha is the gap between passes, or on a backdrop the coverage.
vec4 shown(vec3 light, vec3 point, float coverage) {
#if STUDIO
    return vec4(light, mix(pass_gap(point), 1.0, ground.a));
#else
    return vec4(developed(light), coverage);
#endif
}
