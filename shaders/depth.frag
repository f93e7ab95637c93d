// Only the depth counts. Above the lowest tier the outline is left open, for the colour to blend with
// what lies behind.

#include "surface.glsl"

in vec3 normal;

void main() {
#if TIER > 0
    if (outline_coverage(normalize(normal), normalize(eye - point)) < 0.9) {
        discard;
    }
#endif
    colour = vec4(0.0);
}
