// The table's light varies slowly, so it is worked out here and not for every pixel.

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec2 surface_tile;
uniform float table_size;
uniform vec2 sheen;  // strength and tightness

in vec4 p3d_Vertex;
in vec3 p3d_Normal;

out vec2 grain_at;
out vec2 lit;  // diffuse, and sheen
#if MIRRORS
out vec3 point;
#endif

void main() {
    vec3 at = p3d_Vertex.xyz;
    vec3 view = normalize(eye - at);
    vec3 lamp = normalize(KEY * table_size * 4.0 - at);
    float glint = pow(max(dot(normalize(view + lamp), p3d_Normal), 0.0), sheen.y);
    float pool = light_pool(at.xy, table_size);
    float diffuse = 0.10 + 0.80 * max(dot(p3d_Normal, KEY), 0.0) + 0.33 * max(dot(p3d_Normal, FILL), 0.0);
    lit = pool * vec2(diffuse, sheen.x * (glint + 2.0 * schlick(max(dot(view, p3d_Normal), 0.0))));
    grain_at = (at.xy - p3d_Normal.xy * at.z) / surface_tile;
#if MIRRORS
    point = at;
#endif
    gl_Position = p3d_ViewProjectionMatrix * p3d_Vertex;
}
