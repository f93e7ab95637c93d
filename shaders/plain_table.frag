// The grain, between the colours that the corners worked out.

#include "common.glsl"

uniform sampler2D colour_map;

in vec2 uv;
in vec3 undyed;
in vec3 by_dye;

out vec4 colour;

void main() {
    colour = vec4(undyed + by_dye * texture(colour_map, uv, mipmap_bias(eye)).rgb, 1.0);
}
