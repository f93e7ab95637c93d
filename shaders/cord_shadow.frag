// Multiplies the table.

#include "common.glsl"

in float aside;
in float cast_to;

out vec4 colour;

void main() {
    float width = sqrt(1.0 + cast_to * cast_to);
    float room_seen = 1.0 - eased(4.0, 1.0, abs(aside)) * min(1.0, 1.5 / (1.0 + aside * aside));
    float lamp_seen = eased(0.5 * width, 1.6 * width, abs(aside - cast_to));
    vec3 shade = table_shade(vec4(lamp_seen * (0.5 + 0.5 * room_seen), vec3(room_seen)));
    colour = vec4(developed_shade(0.04 + 0.96 * shade), 1.0);
}
