// Polished hematite: a dark mirror of the room, the table, the cord, the hand and the nearest stones.
// What is not metallic scatters light instead, as a tablet's satin faces do. See look/hematite.py.

#include "surface.glsl"

const int NEIGHBOURS = 4;

uniform mat4 p3d_ModelMatrix;
uniform sampler2D table_map;
uniform float table_scale;  // from x and y to its u and v
uniform vec3 table_colour;
uniform vec3 cord_colour;
uniform vec4 near_cord;  // the nearest point of the cord, and its direction there
uniform float cord_bend;
uniform mat4 neighbours[NEIGHBOURS];  // from the table's frame to that in which each is a unit sphere
uniform vec2 metallic;  // where it is POLISHED, and where it is SATIN
uniform float veil;
uniform float show_poles;
uniform vec4 glow;  // the overlay's highlight, and its strength
uniform float opacity;

in vec3 own_point;
in vec3 normal;
in vec4 open;

#include "poles.glsl"

vec3 table_seen(vec3 ray, float reach, float blur) {
    vec2 hit = point.xy + ray.xy * reach;
    float level = log2(2.0 + reach * (60.0 + 3000.0 * blur));
    vec3 grain = textureLod(table_map, hit * table_scale, level).rgb;
    vec3 albedo = grain * grain * table_colour;
    // A table is greyer for its sheen. A backdrop fades with distance, or stones on white would be chrome.
    albedo = mix(albedo, vec3(albedo.g), mix(0.3, 1.0, veil));
    albedo = mix(albedo, ground.rgb / (1.0 + 900.0 * reach * reach), ground.a);
#if STUDIO
    vec3 shade = mapped_shade(hit).rgb;
#else
    vec3 below = vec3(hit + lamp_ways[0].xy * 0.007, 0.0) - p3d_ModelMatrix[3].xyz;
    float shade = 0.06 + 0.94 * eased(0.008, 0.026, length(below));
#endif
    return albedo * shade * (0.25 + 0.35 * open.x + 0.4 * open.w);
}

// Near a stone, the cord is taken for an arc.
float from_cord(vec2 at) {
    vec2 offset = at - near_cord.xy;
    float along = dot(offset, near_cord.zw);
    return offset.y * near_cord.z - offset.x * near_cord.w - 0.5 * cord_bend * along * along;
}

// The ray is looked at where it passes over the cord's centre line, if it does.
void meet_cord(inout vec3 light, inout float nearest, vec3 ray, float blur) {
    float furthest = min((point.z + CORD_RADIUS) / max(-ray.z, 0.001), 0.07);
    float here = from_cord(point.xy);
    float there = from_cord(point.xy + ray.xy * furthest);
    float reach = furthest * clamp(here / (here - there + 1e-9), 0.0, 1.0);
    vec3 at = point + ray * reach;
    float slope = (there - here) / furthest;
    float above = (at.z - CORD_RADIUS) / CORD_RADIUS * abs(slope) / length(vec2(slope, ray.z));
    float softness = 0.25 + blur * reach / CORD_RADIUS;
    float cover = clamp((1.0 - abs(above)) / softness + 0.5, 0.0, 1.0) / max(1.0, softness);
    cover *= step(here * there, 0.0) * eased(0.07, 0.04, distance(at.xy, near_cord.xy));
    float shade = 0.5 + 0.34 * clamp(above, -1.0, 1.0) - 0.2 * min(above * above, 1.0);
#if TIER > 1
    shade *= 1.0 + 0.9 * sin((at.x + at.y) * 2100.0 + 5.0 * abs(above)) * sin((at.x - at.y) * 2100.0) / (1.0 + 4.0 * softness);
#endif
    nearest = cover > 0.5 ? reach : nearest;
    light = mix(light, cord_colour * shade * open.w, cover);
}

// The capsules come with those first that show most.
void meet_hand(inout vec3 light, inout float nearest, vec3 ray, float blur) {
    int count = STUDIO ? CAPSULES : 4 + 4 * TIER;
    vec4 hit = vec4(-ray, 0.0);
    float cover = 0.0;
    for (int i = 0; i < (hand_colours[0].a > 0.0 ? count : 0); i++) {
        vec3 axis = passing(capsules[2 * i].xyz - point, capsules[2 * i + 1].xyz - capsules[2 * i].xyz, ray);
        float ahead = dot(axis, ray), radius = capsules[2 * i].w;
        float within = radius * radius - dot(axis, axis) + ahead * ahead;
        float reach = ahead - sqrt(max(within, 0.0));
        if (within > 0.0 && ahead > 0.0 && reach < nearest + 0.002) {
            cover = min(1.0, cover + within / (radius * (2.0 * blur * ahead + 0.001)));
            nearest = reach;
            hit = vec4((ray * reach - axis) / radius, capsules[2 * i + 1].w);
        }
    }
    vec3 lit = room_light(hit.xyz, vec4(0.6)) + ground.rgb * (0.35 - 0.35 * hit.z);
    light = mix(light, mix(hand_colours[0].rgb, hand_colours[1].rgb, hit.w) * lit, cover * hand_colours[0].a);
}

// A neighbour mirrors the ray once more.
void meet_neighbours(inout vec3 light, float nearest, vec3 ray, float blur) {
    vec3 facing = -ray;
    float cover = 0.0;
    for (int i = 0; i < TIER + 1; i++) {
        vec3 start = (neighbours[i] * vec4(point, 1.0)).xyz;
        vec3 way = mat3(neighbours[i]) * ray;
        float ahead = -dot(start, way) / dot(way, way);
        float within = 1.0 - dot(start + way * ahead, start + way * ahead);
        float reach = ahead - sqrt(max(within, 0.0) / dot(way, way));
        if (within > 0.0 && ahead > 0.0 && reach < nearest) {
            nearest = reach;
            facing = (start + way * reach) * mat3(neighbours[i]);
            cover = min(1.0, cover + within / (0.1 + 250.0 * blur * ahead));
        }
    }
    facing = normalize(facing);
    vec3 onward = reflect(ray, facing);
#if TIER > 0
    vec3 seen = onward.z > 0.0 ? min(room(onward, 0.05 + 3.0 * blur), 8.0) : ground.rgb * 0.5;
#else
    vec3 seen = vec3(0.3);
#endif
    float hemmed_in = mix(1.0, clamp(nearest * 170.0, 0.1, 1.0), max(dot(onward, -ray), 0.0));
    light = mix(light, seen * hemmed_in * mix(material.rgb, vec3(0.6), schlick(dot(facing, onward))), cover);
}

void main() {
    vec3 view = normalize(viewer() - point);
    Surface surface = surface_at(normalize(normal));
    vec3 n = normalize(surface.normal + view * max(0.02 - dot(surface.normal, view), 0.0));
    vec3 ray = reflect(-view, n);
    // Where the surface curves fast a pixel sees much of the room, and a crisp highlight would flicker.
    float spread = min(length(fwidth(ray)), 0.5);
#if STUDIO
    spread *= exp2(lens.w) * (1.0 + 0.6 * pass_gap(point));
#endif
    float blur = blur_of(surface.roughness) + 0.4 * spread;
#if MIRRORED
    blur += 2.0 * blur_of(polish.x);  // or a rough table would mirror a highlight as a row of specks
#endif
    float reach = min(point.z / max(-ray.z, 0.001), 3.0);
    vec2 hit = abs(point.xy + ray.xy * reach);
    float on_table = eased(0.03 + blur, -0.03 - blur, ray.z + 0.01) * max(ground.a, eased(1.3, 0.9, max(hit.x, hit.y) / table_size) + eased(0.0, -0.2, ray.z));
    vec3 above = room(ray, blur);
#if TIER > 0
    above = mix(above, room(ray, 0.2 + blur), 0.05 + 0.6 * blur_of(surface.roughness));  // the haze round a highlight
#endif
    vec3 light = mix(above, table_seen(ray, reach, blur), min(on_table, 1.0));
#if !MIRRORED
    float nearest = 9.0;
    meet_cord(light, nearest, ray, blur);
    meet_hand(light, nearest, ray, blur);
    meet_neighbours(light, nearest, ray, blur);
#endif
    // Real edges are too worn to mirror fully, and if they did they would melt into the table.
    float facing = dot(n, view);
    float metal = mix(metallic.x, metallic.y, clamp((surface.roughness - POLISHED) / (SATIN - POLISHED), 0.0, 1.0));
    light *= mix(mix(vec3(0.04), surface.albedo, metal), vec3(0.2 + 0.4 * eased(-0.1, 0.1, ray.z)), schlick(facing));
    float haze = (0.02 + 0.9 * blur_of(surface.roughness)) * 0.6;
    vec3 lit = room_light(n, open);
    vec3 scattered = lit + ground.rgb * (0.2 - 0.2 * n.z);
#if !STUDIO
    // In play a bright face must mean a lying stone, even for a player who has the lamps at their back.
    scattered *= 0.6 + 0.55 * max(n.z, 0.0);
#endif
    light += surface.albedo * mix(scattered, haze * lit, metal);
    float rim = 1.0 - facing;
    light += glow.rgb * glow.rgb * glow.a * (0.012 + 0.9 * rim * rim * rim);
    colour = finished(light, opacity * outline_coverage(normalize(normal), view));
#if !STUDIO && !MIRRORED
    if (show_poles > 0.0) {
        colour.rgb = with_poles(colour.rgb);
    }
#endif
}
