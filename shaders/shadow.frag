// A body's shadow and occlusion, as those of the ellipsoid that fits it, or of the drum. Multiplies the table.

#include "common.glsl"

uniform vec4 ball;
uniform mat4 to_sphere;  // into the frame in which that ellipsoid is a unit sphere, and x its shortest axis
uniform float squareness;  // 1 for a drum about that axis

in vec3 point;
in vec2 on_disc;

out vec4 colour;

// How far out a point of the sphere's frame lies. The body's surface is at 1.
float outness(vec3 at) {
    float along = at.x * at.x;
    float across = dot(at.yz, at.yz);
    return sqrt(mix(along + across, sqrt(along * along + across * across), squareness));
}

// The share of a lamp that the body hides.
float hidden(vec3 start, vec4 lamp) {
    vec3 along = normalize(mat3(to_sphere) * lamp.xyz);
    vec3 closest = start - along * dot(start, along);
    float miss = outness(closest);
    float size = (length(closest) + 1e-6) / (length(closest * mat3(to_sphere)) + 1e-4);  // its radius on that side
    float ahead = dot(ball.xyz - point, lamp.xyz);
    float penumbra = lamp.w * max(ahead, 0.0) / size + 0.08;
    float cover = eased(1.0 + penumbra, max(1.0 - penumbra, -0.2), miss) / max(1.0, 0.8 * penumbra * penumbra);
    return cover * step(-0.5 * ball.w, ahead);
}

void main() {
    vec3 start = (to_sphere * vec4(point, 1.0)).xyz;
    float gap = max(outness(start) - 1.0, 0.0) * length(start) / length(start * mat3(to_sphere));
    float thickness = min(1.25 * ball.z, ball.w) * (1.0 - 0.3 * squareness);
    float near = thickness / (thickness + gap);
    vec4 open = vec4(1.0 - min(1.0, 1.45 * near * near * ball.w / (ball.w + gap)));
    for (int lamp = 0; lamp < SHADING_LAMPS; lamp++) {
        open[lamp] = (1.0 - hidden(start, lamp_ways[lamp])) * (0.5 + 0.5 * open.w);
    }
    // A tablet's shadow shows how it stands, so it is drawn a little deeper than one lamp would make it.
    open.yzw *= 1.0 - 0.45 * squareness * (1.0 - open.x / (0.5 + 0.5 * open.w));
    float on_table = step(max(abs(point.x), abs(point.y)), table_size) * step(0.0, ball.z);
    vec3 shade = 0.03 + 0.97 * table_shade(open);
    colour = vec4(developed_shade(mix(vec3(1.0), shade, on_table * eased(1.0, 0.45, dot(on_disc, on_disc)))), 1.0);
}
