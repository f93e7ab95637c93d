// The room beyond the table, far out of focus: a dome whose vertices carry all of its detail.

uniform mat4 p3d_ViewProjectionMatrix;
uniform float table_size;

in vec4 p3d_Vertex;

out vec3 light;

const float FLOOR = -0.74;

void main() {
    vec3 ray = p3d_Vertex.xyz;
    vec2 on_floor = eye.xy + ray.xy * (eye.z - FLOOR) / max(-ray.z, 0.02);
    float from_table = length(max(abs(on_floor + KEY.xy * 0.5) - table_size, 0.0));
    float rug = (0.30 + 0.70 * eased(0.0, 0.7, from_table)) / (1.0 + 0.05 * dot(on_floor, on_floor));
    float daylight = exp(-0.45 * dot(on_floor - vec2(1.3, 1.9), on_floor - vec2(1.3, 1.9)));
    vec3 below = vec3(0.042, 0.030, 0.023) * rug + vec3(0.034, 0.034, 0.036) * daylight;
    float bearing = atan(ray.y, ray.x);
    float furniture = eased(-0.2, 0.6, sin(3.0 * bearing + 1.0) + 0.5 * sin(7.0 * bearing));
    float curtains = eased(0.86, 0.96, sin(2.0 * bearing - 0.6)) * (1.0 + 0.25 * sin(36.0 * bearing));
    vec3 wall = mix(vec3(0.075, 0.058, 0.042), vec3(0.016, 0.011, 0.008), furniture * eased(0.1, -0.1, ray.z));
    wall += vec3(0.26, 0.28, 0.32) * curtains * eased(-0.22, 0.0, ray.z);
    light = mix(below, wall, eased(1.9, 2.7, length(on_floor)));
    gl_Position = (p3d_ViewProjectionMatrix * vec4(eye + ray, 1.0)).xyww;
    gl_Position.z *= 0.99999;
}
