// Hematite. Each reflected ray is followed to the room, the table, the cord or a neighbour, and once more from that.
uniform mat4 p3d_ModelMatrix;
uniform sampler2D sky;
uniform sampler2D wear;
uniform sampler2D cord_distances;
uniform vec4 finish;         // its colour, and where its wear lies in the tile
uniform mat4 neighbours[4];  // from the table's frame to that in which each is a unit sphere

in vec3 own_point;
in vec3 own_normal;
in vec3 point;

out vec4 colour;

const float WEAR_TILE = 0.026;
const float ROOM_RADIUS = 0.9;

vec3 table_seen(vec3 from, vec3 ray, float blur) {
    float reach = min(from.z / max(-ray.z, 0.001), 3.0);
    vec2 hit = from.xy + ray.xy * reach;
    vec3 grain = textureLod(surface, hit / table.zw, 0.5 + blur + log2(1.0 + 120.0 * reach)).rgb;
    vec3 shade = textureLod(light_map, on_light_map(hit), 0.0).rgb;
    grain = mix(grain, vec3(grain.g), 0.22) * 1.12;  // with its sheen, a mirrored table is greyer
    return mix(grain * grain * light_pool(hit), backdrop.rgb / (1.0 + 45.0 * reach * reach), backdrop.a) * shade * shade;
}

float from_cord(vec2 at) {
    return textureLod(cord_distances, on_light_map(at), 0.0).r;
}

// The ray is looked at where it passes over the cord's centre line, if it does.
vec3 with_cord(vec3 light, vec3 ray, float softness, out float reach) {
    float furthest = min((point.z + CORD_RADIUS) / max(-ray.z, 0.001), 0.09);
    float here = from_cord(point.xy);
    float there = from_cord(point.xy + ray.xy * furthest);
    reach = furthest * clamp(here / (here - there + 1e-9), 0.0, 1.0);
    vec3 at = point + ray * reach;
    float slope = (there - here) / furthest;
    float above = (at.z - CORD_RADIUS) / CORD_RADIUS * abs(slope) / length(vec2(slope, ray.z));
    float cover = clamp((1.0 - abs(above)) / softness + 0.5, 0.0, 1.0) * step(here * there, 0.0) * step(abs(here), 0.09);
    float stitch = sin((at.x + at.y) * 2100.0 + 5.0 * abs(above)) * sin((at.x - at.y) * 2100.0) / (1.0 + 9.0 * softness);
    reach = cover > 0.5 ? reach : 9.0;
    return mix(light, NYLON * (0.52 + 0.34 * above - 0.2 * above * above) * (1.0 + 0.9 * stitch), cover);
}

vec3 with_neighbours(vec3 light, vec3 ray, float nearest, float softness) {
    vec3 facing = -ray;
    float cover = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 start = (neighbours[i] * vec4(point, 1.0)).xyz;
        vec3 way = mat3(neighbours[i]) * ray;
        float ahead = -dot(start, way) / dot(way, way);
        float within = 1.0 - dot(start + way * ahead, start + way * ahead);
        float reach = ahead - sqrt(max(within, 0.0) / dot(way, way));
        if (within > 0.0 && ahead > 0.0 && reach < nearest) {
            nearest = reach;
            facing = (start + way * reach) * mat3(neighbours[i]);
            cover = min(1.0, cover + within / softness);
        }
    }
    facing = normalize(facing);
    vec3 onward = reflect(ray, facing);
    vec3 seen = onward.z > 0.0 ? textureLod(sky, on_sky(onward), 3.0).rgb : bounce * 0.55;
    float hemmed_in = mix(1.0, clamp(nearest * 170.0, 0.1, 1.0), max(dot(onward, -ray), 0.0));
    return mix(light, min(seen, 8.0) * hemmed_in * mix(finish.rgb, vec3(0.8), schlick(dot(facing, onward))), cover);
}

void main() {
    float blur = defocus(point);
    vec3 n = normalize(own_normal);
    vec3 share = n * n * n * n;
    share /= share.x + share.y + share.z;
    vec3 at = own_point / WEAR_TILE + finish.w * vec3(1.0, 7.0, 13.0);
    vec4 x = texture(wear, at.yz, lens.z + blur), y = texture(wear, at.zx, lens.z + blur), z = texture(wear, at.xy, lens.z + blur);
    vec2 marks = x.ra * share.x + y.ra * share.y + z.ra * share.z;
    vec3 dent = vec3(0.0, x.gb - 0.5) * share.x + vec3(y.b - 0.5, 0.0, y.g - 0.5) * share.y + vec3(z.gb - 0.5, 0.0) * share.z;
    n = normalize(mat3(p3d_ModelMatrix) * (n - 0.5 * dent));

    vec3 view = normalize(eye() - point);
    n = normalize(n + view * max(0.02 - dot(n, view), 0.0));
    vec3 ray = reflect(-view, n);
    float spread = min(length(fwidth(ray)) * exp2(blur), 0.3);  // at the outline it has no bound
    vec2 up = on_sky(normalize(ray + (point - ray * dot(point, ray)) / ROOM_RADIUS));
    vec3 haze = textureLod(soft_sky, up, 0.0).rgb;
    vec3 room = mix(textureLod(sky, up, log2(1.0 + 70.0 * spread) + lens.w).rgb, haze, min(1.0, 0.03 + 0.24 * marks.y + 0.55 * marks.x));
    vec3 light = mix(table_seen(point, ray, blur), room, clamp(ray.z / (0.05 + 0.4 * spread) + 0.5, 0.0, 1.0));
    float cord_reach;
    light = with_cord(light, ray, 0.35 + 6.0 * spread, cord_reach);
    light = with_neighbours(light, ray, cord_reach, 0.12 + 3.0 * spread);
    light *= mix(finish.rgb, vec3(0.85), schlick(dot(n, view)));
    light += diffuse_light(n, point) * (0.006 + 0.008 * marks.y + 0.035 * marks.x);
    colour = solid_colour(light, point);
}
