// The pouch: woven cotton.

uniform float table_size;

in vec3 own_point;
in vec3 point;
in vec3 normal;

out vec4 colour;

void main() {
    vec3 n = normalize(normal);
    float facing = max(dot(n, normalize(eye - point)), 0.0);
    vec2 thread = own_point.xy * 5200.0;
    float weave = sin(thread.x) * sin(thread.y) * eased(3.2, 1.0, length(fwidth(thread)));
    vec2 fleck = floor(own_point.xy * vec2(500.0, 1500.0));
    float slub = fract(sin(dot(fleck, vec2(12.99, 78.23))) * 437.5) - 0.5;
    float seam = eased(0.0022, 0.0014, abs(own_point.x - 0.030));
    vec3 cloth = mix(vec3(0.24, 0.195, 0.14), vec3(0.52, 0.075, 0.004), seam) * (1.0 + 0.2 * weave + 0.16 * slub);
    float diffuse = 0.10 + 0.10 * n.z + 0.75 * pow(max(dot(n, KEY), 0.0), 1.6) + 0.22 * max(dot(n, FILL), 0.0);
    float low = 0.35 + 0.65 * eased(0.0, 0.009, point.z);
    vec3 light = cloth * (diffuse * low + 0.4 * schlick(facing)) * light_pool(point.xy, table_size);
    colour = vec4(develop(light * TABLE_LIGHT), 1.0);
}
