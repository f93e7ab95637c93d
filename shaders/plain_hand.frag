// The skin's or the wool's own colours, between those that the corners worked out.

uniform sampler2D colour_map;

in vec2 uv;
in vec3 undyed;
in vec3 by_dye;
in float solidity;

out vec4 colour;

void main() {
    colour = vec4(undyed + by_dye * texture(colour_map, uv).rgb, solidity);
}
