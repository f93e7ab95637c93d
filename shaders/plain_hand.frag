// The skin's or the wool's own colours, between those that the corners worked out.

#include "common.glsl"

uniform sampler2D colour_map;

in vec2 uv;
in vec3 undyed;
in vec3 by_dye;
in float facing;
in float solidity;

out vec4 colour;

void main() {
    float coverage = 1.0;
#if KIND == 0  // The coarsest sleeve's normals turn away within a fold, which would leave holes.
    float from_outline = facing * abs(facing);
    coverage = eased(-0.25, 1.0, from_outline / max(fwidth(from_outline), 1e-5));
#endif
    colour = vec4(undyed + by_dye * texture(colour_map, uv).rgb, solidity * coverage);
}
