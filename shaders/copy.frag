// The kept picture and its depth, pixel for pixel.

uniform sampler2D picture;
uniform sampler2D depths;

out vec4 colour;

// About three steps of a depth of 24 bits, so that a stone can be drawn again over itself.
const float DEPTH_BIAS = 2e-7;

void main() {
    colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    gl_FragDepth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r + DEPTH_BIAS;
}
