in vec3 light;

out vec4 colour;

void main() {
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;  // or the gradient shows bands
    colour = vec4(develop(light) + dither / 255.0, 1.0);
}
