// The light that falls on the table's plane: all that is drawn of a seamless backdrop.

#include "common.glsl"

in vec2 at;

out vec4 colour;

void main() {
    colour = vec4(1.0);
#if STUDIO
    colour.rgb = mapped_shade(at).rgb;
#endif
}
