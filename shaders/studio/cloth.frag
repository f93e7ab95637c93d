// Linen in a plain weave, with uneven threads.
uniform vec3 linen;

in vec3 own_normal;
in vec3 point;
in vec3 place;
in vec3 along;

out vec4 colour;

float thread_tone(float thread, float run) {
    float chance = fract(sin(floor(thread) * 12.99) * 437.5);
    return (chance - 0.5) * 0.7 + 0.5 * sin(run * (0.08 + 0.2 * chance) + chance * 60.0);
}

void main() {
    vec2 thread = place.xy * 1500.0;
    thread += 0.6 * sin(thread.yx * 0.11);
    vec2 within = fract(thread) * 2.0 - 1.0;
    bool warp = mod(floor(thread.x) + floor(thread.y), 2.0) < 1.0;
    float across = warp ? within.x : within.y;
    float tone = warp ? thread_tone(thread.x, thread.y) : thread_tone(thread.y, thread.x);
    float crisp = clamp(1.6 - length(fwidth(thread)), 0.0, 1.0);
    vec3 n = normalize(own_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 way = normalize(along);
    n = normalize(n + (warp ? cross(way, n) : way) * across * 0.45 * crisp);
    float open = gl_FrontFacing ? place.z * min(1.0, 0.45 + 130.0 * point.z) : 0.2;
    float sheen = 0.7 * schlick(dot(n, normalize(eye() - point)));
    vec3 cloth = linen * (1.0 + 0.26 * tone + sheen) * (1.0 - 0.5 * crisp * (across * across - 0.33));
    colour = solid_colour(cloth * diffuse_light(n, point) * open, point);
}
