// KIND 0 is a rounded box, 1 a line of lettering, and 2 a picture.

#if KIND == 0
uniform vec4 box;
uniform vec4 fill;
uniform vec4 edge;
uniform vec2 outline;  // corner radius and edge width, in pixels
#elif KIND == 1
uniform vec4 fill;
uniform sampler2D picture;
#else
uniform sampler2D picture;
#endif

in vec2 at;

out vec4 colour;

void main() {
#if KIND == 0
    vec2 corner = (abs(at - 0.5) - 0.5) * box.zw + outline.x;
    float inside = outline.x - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    colour = mix(fill, edge, outline.y > 0.0 ? clamp(outline.y - inside + 0.5, 0.0, 1.0) : 0.0);
    colour.a *= clamp(inside + 0.5, 0.0, 1.0);
#elif KIND == 1
    colour = vec4(fill.rgb, fill.a * texture(picture, at).r);
#else
    colour = vec4(texture(picture, vec2(at.x, 1.0 - at.y)).rgb, 1.0);
#endif
}
