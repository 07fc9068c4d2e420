// An empty vector's data is null.
#include <qdsa.h>
#include <vector>

int main() {
    std::vector<uint8_t> seed(32, 1), key_bytes(32), signature(64), message;
    qdsa_key key;
    return message.data() != nullptr || qdsa_gaudry_schost_key_from_seed(&key, seed.data(), 32) ||
           qdsa_gaudry_schost_public_key(key_bytes.data(), 32, &key) ||
           qdsa_gaudry_schost_sign(signature.data(), 64, &key, message.data(), 0) ||
           qdsa_gaudry_schost_verify(key_bytes.data(), 32, message.data(), 0, signature.data(), 64);
}
