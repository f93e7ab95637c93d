uniform vec4 tint;
uniform vec2 style;  // the sign, and its line's half width in radii

in vec2 at;

out vec4 colour;

const int RING = 0, DASHED = 1, CROSS = 2, PINCH = 3, ARROW = 4, HALO = 5;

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
    float outside = from_line() - style.y;
    float line = eased(pixel, -pixel, outside);
    float backing = 0.3 * eased(3.0 * pixel, 0.0, outside);  // so that it shows on any surface
    float wash = int(style.x) == HALO ? 0.24 * step(length(at), 1.0) * dot(at, at) : 0.0;
    float bright = max(line, wash);
    float alpha = max(bright, backing);
    colour = vec4(tint.rgb * bright / max(alpha, 1e-4), alpha * tint.a);
}
