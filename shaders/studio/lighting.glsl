// Shared by the studio's shaders, which give linear light. A white table gets a light of 1.
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 lens;        // the focus, the gap between passes at infinity in pixels, and two mipmap biases
uniform vec4 table;       // the light map's half size, the light's falloff, and the surface's tile
uniform vec4 backdrop;    // its colour, and 1 if it stands in for the table
uniform vec3 bounce;      // the table's mean colour
uniform float roughness;  // the table's
uniform sampler2D light_map;
uniform sampler2D surface;
uniform sampler2D soft_sky;
uniform sampler2D diffuse_map;

const float SKY_REACH = 1.15;
const float CORD_RADIUS = 0.002;
const vec3 NYLON = vec3(0.90, 0.185, 0.006);

vec3 eye() {
    return p3d_ViewMatrixInverse[3].xyz;
}

// Out of focus, passes land apart. Blurring each by the gap hides that there are only so many.
float pass_gap(vec3 from, vec3 point) {
    return lens.y * abs(1.0 - lens.x / distance(from, point));
}

float defocus(vec3 point) {
    return log2(1.0 + 0.6 * pass_gap(eye(), point));
}

vec2 on_sky(vec3 ray) {
    return ray.xy / (1.0 + max(ray.z, -0.1)) * (0.5 / SKY_REACH) + 0.5;
}

vec2 on_light_map(vec2 point) {
    return point / table.x * 0.5 + 0.5;
}

float light_pool(vec2 point) {
    return 1.0 / (1.0 + table.y * dot(point, point));
}

vec3 diffuse_light(vec3 n, vec3 point) {
    vec2 at = (n.xy * 0.5 + 0.5) * (31.0 / 32.0) + 0.5 / 32.0;
    vec3 above = textureLod(diffuse_map, vec2(at.x, 0.5 * at.y + (n.z < 0.0 ? 0.5 : 0.0)), 0.0).rgb;
    vec3 below = textureLod(light_map, on_light_map(point.xy + n.xy * 0.004), 0.0).rgb;
    return (above + bounce * below * below * (0.5 - 0.5 * n.z)) * light_pool(point.xy);
}

// Seen from below the table is the mirror image, which a rough table loses with height.
// Seen from above, alpha is 1 more than the gap.
vec4 solid_colour(vec3 light, vec3 point) {
    return eye().z < 0.0 ? vec4(light, 1.0) * exp(-600.0 * roughness * point.z) : vec4(light, 1.0 + pass_gap(eye(), point));
}

float schlick(float facing) {
    float grazing = 1.0 - clamp(facing, 0.0, 1.0);
    return grazing * grazing * grazing * grazing * grazing;
}
