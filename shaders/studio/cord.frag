// Braided nylon: dyed through, so that its hollows glow red, with a glint across each strand's fibres.
uniform sampler2D weave;  // two slopes, the shade, and which way the top strand winds

in vec3 own_normal;
in vec3 point;
in vec3 place;
in vec3 along;

out vec4 colour;

void main() {
    vec4 stitch = texture(weave, place.xy, lens.z - 0.3 + defocus(point));
    vec3 round_way = cross(along, own_normal);
    vec2 slopes = (stitch.rg - 0.5) * 3.0;
    vec3 n = normalize(own_normal - round_way * slopes.x - along * slopes.y);
    vec3 fibre = normalize(along * 0.83 + round_way * 0.56 * (stitch.a * 2.0 - 1.0));
    fibre = normalize(fibre - n * dot(fibre, n));

    vec3 view = normalize(eye() - point);
    vec3 ray = reflect(-view, n);
    vec3 cone = fibre * dot(ray, fibre);
    vec3 crest = normalize(vec3(0.0, 0.0, 0.6) + n - fibre * (0.6 * fibre.z)) * sqrt(1.0 - dot(cone, cone));
    vec3 glint = textureLod(soft_sky, on_sky(cone + crest), 0.0).rgb * max(n.z * 0.6 + 0.4, 0.0);

    float past_stones = textureLod(light_map, on_light_map(point.xy), 0.0).a;
    vec3 light = diffuse_light(normalize(n + 0.4 * own_normal), point) + vec3(0.07, 0.02, 0.01);
    light *= NYLON * pow(vec3(stitch.b), vec3(0.95, 1.5, 1.7)) * 0.90;
    light += glint * vec3(0.070, 0.034, 0.009) * stitch.b * stitch.b;
    light *= 0.35 + 0.65 * clamp(point.z / 0.0024, 0.0, 1.0);  // the cleft between cord and table
    colour = solid_colour(light * mix(1.0, past_stones * past_stones, 0.8 / (1.0 + 60.0 * point.z)), point);
}
