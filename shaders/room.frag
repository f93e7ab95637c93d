// The room beyond the table, which gives its own light.

#include "common.glsl"

uniform sampler2D radiance;

in vec3 point;
in vec2 uv;

out vec4 colour;

void main() {
    float bias = STUDIO ? log2(1.0 + 0.8 * pass_gap(point)) : 0.0;
    colour = shown(texture(radiance, uv, bias).rgb, point, 1.0);
#if !STUDIO
    colour.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;  // or gradients show bands
#endif
}
