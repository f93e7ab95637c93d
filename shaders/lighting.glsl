// The room's light, shared by every shader of the table. QUALITY is 0, 1 or 2.

uniform vec3 eye;

const float PI = 3.14159265;
const vec3 KEY = vec3(-0.34, 0.40, 0.851);   // towards the softbox that casts the shadows
const vec3 OVERHEAD = vec3(-0.10, 0.12, 0.988);  // a lifted stone's shadow stays near the spot below it
const vec3 FILL = vec3(0.66, -0.30, 0.689);
const vec3 TABLE_LIGHT = vec3(1.0, 0.98, 0.95);

// GLSL's smoothstep, which is undefined when it runs downhill, as it often does here.
float eased(float from, float to, float at) {
    float share = clamp((at - from) / (to - from), 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

// Hejl and Burgess-Dawson's filmic curve, which includes the display's gamma.
vec3 develop(vec3 light) {
    vec3 x = max(light - 0.002, 0.0);
    return x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06);
}

// The lamps light the middle of the table most.
float light_pool(vec2 point, float table_size) {
    vec2 offset = (point - vec2(-0.1, 0.12) * table_size) / table_size;
    return 1.0 / (1.0 + 0.95 * dot(offset, offset));
}

// A rounded rectangle with a crisp lobe, from the polish, inside a wide one, from its haze.
float softbox(vec3 ray, vec3 towards, vec2 half_size, float blur) {
    vec3 across = normalize(cross(towards, vec3(0.0, 0.0, 1.0)));
    float facing = dot(ray, towards);
    vec2 at = vec2(dot(ray, across), dot(ray, cross(across, towards))) / max(facing, 0.05);
    float outside = length(max(abs(at) - half_size + 0.07, 0.0)) - 0.07;
    float crisp = 1.0 - eased(-0.05 - blur, 0.03 + blur, outside);
    float haze = 1.0 / (1.0 + 22.0 * (outside + 0.07) * (outside + 0.07));
    float hot_spot = 1.0 / (1.0 + 0.9 * dot(at / half_size, at / half_size));
    return (crisp * hot_spot / (1.0 + 2.0 * blur) + 0.075 * haze * haze) * step(0.05, facing);
}

// What a ray that misses the table sees.
vec3 room(vec3 ray, float blur) {
    float up = max(ray.z, 0.0);
    vec3 light = mix(vec3(0.055, 0.048, 0.044), vec3(0.28, 0.295, 0.33), up * up) * (1.0 + 0.5 * ray.y - 0.2 * ray.x);
    light += vec3(9.0, 8.8, 8.5) * softbox(ray, KEY, vec2(0.36, 0.20), blur);
    light += vec3(2.6, 2.9, 3.4) * softbox(ray, FILL, vec2(0.15, 0.42), blur);
    light += vec3(2.4, 2.7, 3.2) * softbox(ray, vec3(0.62, 0.70, 0.354), vec2(0.40, 0.10), blur);
    light += vec3(1.5, 1.3, 1.1) * softbox(ray, vec3(-0.66, -0.62, 0.424), vec2(0.44, 0.13), blur);
    return light;
}

float schlick(float facing) {
    float grazing = 1.0 - facing;
    return grazing * grazing * grazing * grazing * grazing;
}
