// A body's shadow and occlusion, as those of the ellipsoid that fits it. Multiplies the table.

uniform vec4 ball;
uniform mat4 to_sphere;  // into the frame in which that ellipsoid is a unit sphere
uniform float table_size;

in vec3 point;

out vec4 colour;

// The share of a lamp of the given angular radius that the body hides.
float hidden(vec3 start, vec3 towards, float lamp) {
    vec3 along = normalize(mat3(to_sphere) * towards);
    vec3 closest = start - along * dot(start, along);
    float miss = length(closest);
    float size = (miss + 1e-6) / (length(closest * mat3(to_sphere)) + 1e-4);  // its radius on that side
    float penumbra = lamp * max(dot(ball.xyz - point, towards), 0.0) / size + 0.10;
    return eased(1.0 + penumbra, max(1.0 - penumbra, -0.2), miss) / max(1.0, 0.8 * penumbra);
}

void main() {
    vec3 start = (to_sphere * vec4(point, 1.0)).xyz;
    vec3 offset = ball.xyz - point;
    float near = 1.0 - eased(1.5 * ball.w, 4.0 * ball.w, ball.z);
    float fade = near * eased(1.9 * ball.w + 0.2 * ball.z, 0.9 * ball.w, length(offset.xy));
    float cover = min(1.0, 1.0 / dot(start, start));
    float sky = 1.0 - fade * min(1.0, 1.9 * cover * sqrt(cover) + 0.45 * cover);
    float key = 1.0 - hidden(start, normalize(mix(OVERHEAD, KEY, near)), mix(0.15, 0.32, near));
    float lit = 0.52 * key * (0.55 + 0.45 * sky) + 0.48 * sky;
    float on_table = step(max(abs(point.x), abs(point.y)), table_size) * step(0.0, ball.z);
    colour = vec4(mix(vec3(1.0), pow(vec3(0.02 + 0.98 * lit), vec3(0.56, 0.60, 0.61)), on_table), 1.0);
}
