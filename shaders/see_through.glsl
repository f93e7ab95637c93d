// Fades a hand where it would hide something.

const int SPOTS = 32;
uniform vec4 spots[SPOTS];  // balls that must stay in sight; a radius of 0 ends the list

float before_spots(vec3 at) {
    float left = 1.0;
    float depth = distance(at, eye);
    vec3 ray = (at - eye) / depth;
    for (int i = 0; i < SPOTS && spots[i].w > 0.0; i++) {
        vec3 offset = spots[i].xyz - eye;
        float ahead = dot(offset, ray);
        float miss = length(offset - ray * ahead) / spots[i].w;
        left = min(left, 1.0 - 0.78 * eased(2.4, 0.9, miss) * eased(0.0, 0.012, ahead - depth));
    }
    return left;
}
