// Polished hematite: a dark mirror of the room, the table, the cord and the nearest stones.

uniform mat4 p3d_ModelMatrix;
uniform sampler2D surface;
uniform sampler2D scratches;
uniform vec2 surface_tile;
uniform float table_size;
uniform float mirror;
uniform float gloss;        // how well the table mirrors
uniform float show_poles;
uniform vec4 glow;          // the overlay's highlight, and its strength
uniform vec3 finish;        // this stone's own shade, its scratches' offset, and its opacity
uniform vec4 near_cord;     // the nearest point of the cord, and its direction there
uniform mat4 neighbours[3]; // from the table's frame to that in which each is a unit sphere

in vec3 own_point;
in vec3 point;
in vec3 normal;
in vec3 polish;

out vec4 colour;

const vec3 HEMATITE = vec3(0.175, 0.181, 0.196);
const vec3 CORD = vec3(0.42, 0.085, 0.008);
const float CORD_RADIUS = 0.002;

vec3 table_seen(vec3 ray) {
    float reach = point.z / max(-ray.z, 0.002);
    vec2 hit = point.xy + ray.xy * reach;
    vec3 grain = textureLod(surface, hit / surface_tile, 2.0 + 45.0 * reach).rgb;
    vec3 from_stone = vec3(hit + KEY.xy * 0.006, 0.0) - p3d_ModelMatrix[3].xyz;
    float shade = eased(0.007, 0.024, length(from_stone));
    vec3 light = grain * grain * TABLE_LIGHT * light_pool(hit, table_size) * (0.08 + 1.15 * shade);
    vec2 from_cord = point.xy + ray.xy * (point.z - CORD_RADIUS) / max(-ray.z, 0.002) - near_cord.xy;
    float off_line = abs(from_cord.x * near_cord.w - from_cord.y * near_cord.z);
    float width = CORD_RADIUS * (1.0 + 0.06 / max(-ray.z, 0.1));
    light = mix(light, vec3(light.g), 0.3);  // as the eye sees it beside the real table
    return mix(light, CORD * (0.3 + 0.7 * shade), eased(1.4 * width, 0.3 * width, off_line) * eased(0.07, 0.02, length(from_cord)));
}

vec3 with_neighbours(vec3 light, vec3 ray) {
    for (int i = 2; i >= 0; i--) {  // the nearest last, so that it hides the others
        vec3 start = (neighbours[i] * vec4(point, 1.0)).xyz;
        vec3 along = normalize(mat3(neighbours[i]) * ray);
        float ahead = -dot(start, along);
        float within = 1.0 - dot(start, start) + ahead * ahead;
        vec3 facing = normalize((start + along * (ahead - sqrt(max(within, 0.0)))) * mat3(neighbours[i]));
        vec3 onward = reflect(ray, facing);
        float glint = max(dot(onward, KEY), 0.0);
        vec3 seen = HEMATITE * (0.06 + 0.12 * max(onward.z, 0.0) + 5.0 * pow(glint, 14.0));
        light = mix(light, seen, eased(0.0, 0.3, within) * step(0.0, ahead));
    }
    return light;
}

float from_stroke(vec2 at, vec2 a, vec2 b) {
    return length(at - a - (b - a) * clamp(dot(at - a, b - a) / dot(b - a, b - a), 0.0, 1.0));
}

// An N on the north face and an S on the south, each on its own colour.
vec3 with_poles(vec3 shown) {
    bool north = own_point.z > 0.0;
    vec2 at = own_point.xy * vec2(north ? 1000.0 : -1000.0, 1000.0);
    at *= north ? sign(at.x) : sign(at.y + 1e-6);  // both letters look the same upside down
    float bowl = at.x > 0.0 && at.y < 1.9 ? 9.0 : abs(length(at - vec2(0.0, 1.3)) - 1.3);
    float letter = north ? min(from_stroke(at, vec2(1.8, -2.5), vec2(1.8, 2.5)), from_stroke(at, vec2(0.0), vec2(1.8, -2.5))) : bowl;
    vec3 paint = mix(vec3(1.0), north ? vec3(0.80, 0.18, 0.16) : vec3(0.14, 0.38, 0.85), eased(0.3, 0.65, letter));
    return mix(shown, paint, 0.85 * eased(4.9, 4.5, length(at)));
}

void main() {
    vec3 view = normalize(eye * vec3(1.0, 1.0, mirror) - point);
    vec3 n = normalize(polish);
    float facing = max(dot(n, view), 0.0);
    vec3 ray = reflect(-view, n);
    // Where the surface curves fast a pixel sees much of the room, and a crisp highlight would sparkle.
    float blur = 0.025 + 0.55 * length(fwidth(ray));
    float wear = 0.0;
#if QUALITY > 0
    wear = texture(scratches, (own_point.xy + own_point.z * vec2(0.7, 0.55)) * 26.0 + finish.y).r;
    blur += 0.22 * wear;
#endif
    vec3 light = mix(table_seen(ray), room(ray, blur), eased(-0.02 - 0.6 * blur, 0.6 * blur, ray.z));
#if QUALITY > 0
    light = with_neighbours(light, ray);
    light += 0.55 * wear * pow(max(dot(ray, KEY), 0.0), 3.0);
#endif
    light *= mix(HEMATITE * finish.x, vec3(0.6), schlick(facing));
    light += vec3(0.009, 0.0094, 0.0105) * (0.45 + 0.55 * n.z) * eased(0.0, 0.004, point.z);
    float rim = 1.0 - facing;
    vec3 shown = develop(light + glow.rgb * glow.rgb * glow.a * (0.012 + 0.9 * rim * rim * rim));
    if (show_poles > 0.0) {
        shown = with_poles(shown);
    }
    // This falls off linearly towards the outline, which gives a clean edge without MSAA.
    float from_outline = dot(normalize(normal), view) * abs(dot(normalize(normal), view));
    float coverage = eased(0.0, 1.3, from_outline / max(fwidth(from_outline), 1e-5));
    float opacity = mirror < 0.0 ? gloss * exp(-45.0 * point.z) : 1.0;
    colour = vec4(shown, coverage * opacity * finish.z);
}
