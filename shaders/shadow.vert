// Stretches a unit disc over all the table that one body shades.

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 ball;  // the body's centre and its radius

in vec4 p3d_Vertex;

out vec3 point;

void main() {
    float lifted = eased(1.5 * ball.w, 4.0 * ball.w, ball.z);
    vec2 middle = ball.xy - mix(0.7 * KEY.xy, OVERHEAD.xy, lifted) * ball.z;
    float reach = mix(2.1, 1.25, lifted) * ball.w + mix(0.6, 0.2, lifted) * ball.z;
    point = vec3(middle + p3d_Vertex.xy * reach, 0.0);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
