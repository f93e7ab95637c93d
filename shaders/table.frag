// This covers the whole picture, so at low quality it does as little as it can.

uniform sampler2D surface;  // the square root of the colour, and how glossy

in vec2 grain_at;
in vec2 lit;
#if MIRRORS
in vec3 point;
#endif

out vec4 colour;

void main() {
    vec4 grain = texture(surface, grain_at, -0.6);  // seen aslant it would blur; anisotropy is too slow
#if QUALITY > 0
    grain.rgb *= 0.84 + 0.2 * texture(surface, grain_at * 4.7).a;  // fibres, for close-ups
#endif
    vec3 light = grain.rgb * grain.rgb * TABLE_LIGHT * lit.x + lit.y * grain.a;
#if MIRRORS
    vec3 view = normalize(eye - point);
    light += room(view * vec3(-1.0, -1.0, 1.0), 0.22) * (0.011 + 0.3 * schlick(max(view.z, 0.0)));
#endif
    colour = vec4(develop(light), 1.0);
}
