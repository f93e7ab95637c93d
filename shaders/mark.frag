#include "common.glsl"

uniform vec4 tint;
uniform vec3 style;  // the sign, its line's half width in radii, and 1 for a dark outline

in vec2 at;

out vec4 colour;

const int RING = 0, DASHED = 1, CROSS = 2, PINCH = 3, ARROW = 4, HALO = 5, NORTH = 6, SOUTH = 7;

float from_stroke(vec2 a, vec2 b) {
    return length(at - mix(a, b, clamp(dot(at - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

// From the S's upper bowl. The lower one is the same, half a turn round.
float from_bowl(vec2 point) {
    const float RADIUS = 0.29, WIDER = 1.3;
    vec2 offset = vec2(point.x / WIDER, point.y - RADIUS);
    bool is_open = offset.x > 0.0 && offset.y < 0.4 * offset.x;
    float from_ends = min(length(offset - RADIUS * vec2(0.93, 0.37)), length(offset + vec2(0.0, RADIUS)));
    return is_open ? from_ends : abs(length(offset) - RADIUS);
}

float from_letter() {
    if (int(style.x) == SOUTH) {
        return min(from_bowl(at), from_bowl(-at));
    }
    vec2 corner = vec2(-0.38, 0.54), other = corner * vec2(1.0, -1.0);
    return min(from_stroke(corner, -corner), min(from_stroke(corner, other), from_stroke(-corner, -other)));
}

float from_line() {
    int sign_kind = int(style.x);
    float ring = abs(length(at) - 1.0);
    if (sign_kind == DASHED) {
        return length(vec2(ring, max(abs(fract(atan(at.y, at.x) * 6.0 / PI) - 0.5) - 0.22, 0.0) * PI / 6.0));
    }
    if (sign_kind == CROSS) {
        return min(ring, length(vec2(abs(abs(at.x) - abs(at.y)) * 0.707, max(length(at) - 0.55, 0.0))));
    }
    if (sign_kind == PINCH) {  // two fingertips, one on each side of the cord
        return length(vec2(ring, max(abs(at.x) - 0.6, 0.0)));
    }
    if (sign_kind == ARROW) {
        return length(vec2(abs(at.x + abs(at.y) * 0.9 - 1.12) * 0.74, max(abs(at.y) - 0.22, 0.0)));
    }
    return ring;
}

void main() {
    float pixel = length(fwidth(at)) * 0.6;
    if (int(style.x) >= NORTH) {  // a dark letter on a disc
        float letter = eased(pixel, -pixel, from_letter() - style.y);
        colour = vec4(tint.rgb * (1.0 - 0.94 * letter), tint.a * eased(pixel, -pixel, length(at) - 1.0));
        return;
    }
    float outside = from_line() - style.y;
    float line = eased(pixel, -pixel, outside);
    float backing = 0.3 * eased(3.0 * pixel, 0.0, outside);  // so that it shows on any surface
    backing = max(backing, 0.9 * style.z * eased(3.4 * pixel, 1.8 * pixel, outside));
    float wash = int(style.x) == HALO ? 0.24 * step(length(at), 1.0) * dot(at, at) : 0.0;
    float bright = max(line, wash);
    float alpha = max(bright, backing);
    colour = vec4(tint.rgb * bright / max(alpha, 1e-4), alpha * tint.a);
}
