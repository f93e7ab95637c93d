// One of the studio's passes, pixel for pixel. Blending adds it to the sum of the others.

uniform sampler2D picture;

out vec4 colour;

void main() {
    colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
