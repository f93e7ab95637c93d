// Safe ground is plain, marginal ground dotted and a fault hatched, so that colour is not the only signal.

#include "common.glsl"

uniform sampler2D chart;  // unrest, doom and inside, each crossing 0.5 at its border

in vec2 at;
in vec2 point;

out vec4 colour;

void main() {
    vec3 levels = texture(chart, at).rgb - 0.5;
    vec3 past = clamp(levels / (fwidth(levels) + 1e-5) + 0.5, 0.0, 1.0);
    float hatching = eased(0.2, 0.1, abs(fract((point.x + point.y) * 130.0) - 0.5));
    float dots = eased(0.26, 0.14, length(fract(point * 260.0) - 0.5));
    vec4 unsafe = mix(vec4(1.0, 0.84, 0.25, 0.22 + 0.5 * dots), vec4(0.55, 0.04, 0.04, 0.26 + 0.26 * hatching), past.g);
    colour = mix(vec4(0.25, 0.90, 0.52, 0.42), unsafe, past.r);
    colour.a *= past.b;
}
