uniform float table_size;
uniform float braid_pitch;  // a whole number of these make up the loop

in vec3 centre;
in vec3 tangent;
in vec2 ribbon;

out vec4 colour;

const float RADIUS = 0.002;
const float ROWS = 8.0;
const vec3 NYLON = vec3(0.86, 0.118, 0.006);

#if SHADOW
void main() {
    float cast_to = -dot(KEY.xy, vec2(tangent.y, -tangent.x)) / KEY.z;
    float key = eased(0.4, 2.1, abs(ribbon.y - cast_to));
    float sky = 1.0 - eased(3.6, 1.0, abs(ribbon.y)) * min(1.0, 1.5 / (1.0 + ribbon.y * ribbon.y));
    colour = vec4(pow(vec3(0.03 + 0.47 * key + 0.5 * sky), vec3(0.50, 0.60, 0.63)), 1.0);
}
#else
void main() {
    vec3 along = normalize(tangent);
    vec3 view = normalize(eye - centre);
    vec3 side = normalize(cross(along, view));
    vec3 front = cross(side, along);
    float across = clamp(ribbon.y, -1.0, 1.0);
    float depth = sqrt(1.0 - across * across);
    vec3 n = side * across + front * depth;
    vec3 round_way = cross(along, n);

    // Rows of bundles run along the cord, slanting left and right by turns.
    float travelled = (ribbon.x + RADIUS * depth * dot(view, along) / max(dot(view, front), 0.2)) / braid_pitch;
    float row = atan(n.x * along.y - n.y * along.x, n.z) * ROWS / (2.0 * PI);
    float hand = mod(floor(row), 2.0) * 2.0 - 1.0;
    float in_row = fract(row) * 2.0 - 1.0;
    float bundle = travelled + hand * (0.48 * in_row + 0.25);
    float in_bundle = fract(bundle) * 2.0 - 1.0;
    float pixel = fwidth(ribbon.x) / braid_pitch;
    float crisp = eased(0.75, 0.12, pixel);
    float height = mix(0.62, (1.0 - in_bundle * in_bundle) * (1.0 - 0.75 * pow(abs(in_row), 3.0)), crisp);
    float chance = fract(sin(floor(bundle) * 12.99 + floor(row) * 78.23) * 437.5);
    float fibres = sin(in_bundle * 17.0 + chance * 6.0) * eased(0.11, 0.03, pixel);
    vec3 over = normalize(along * 0.62 + round_way * hand * 0.78);
    n = normalize(n + crisp * (over * (0.55 * in_bundle + 0.12 * fibres) + round_way * 0.3 * in_row));

    vec3 fibre_way = cross(n, over);
    float off_glint = dot(fibre_way, normalize(KEY + view));
    float glint = exp(-26.0 * off_glint * off_glint) * max(dot(n, KEY), 0.0) * height;
    float diffuse = 0.20 + 0.20 * n.z + 0.62 * max(dot(n, KEY), 0.0) + 0.26 * max(dot(n, FILL), 0.0);
    vec3 light = NYLON * diffuse * (0.30 + 0.80 * height) * (1.0 + crisp * 0.2 * (chance - 0.5) + 0.08 * fibres);
    light += vec3(0.20, 0.085, 0.028) * glint;
    float outline = 0.99 + 0.12 * (height - 0.5) - abs(ribbon.y);
    float coverage = clamp(outline / fwidth(ribbon.y) + 0.5, 0.0, 1.0);
    colour = vec4(develop(light * light_pool(centre.xy, table_size) * 1.1), coverage);
}
#endif
