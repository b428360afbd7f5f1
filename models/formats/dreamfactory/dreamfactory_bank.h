#pragma once

#include "models/base/byte_view.h"

#include <vector>

namespace cuestack {

/// One mono recording, still encoded.
struct BankChunk {
    std::string_view stream; ///< Within the bank's bytes.
    int rateHz = 0;
    bool isEightBit = false; ///< Codec 4.0, as against 4.1.
    std::size_t frames = 0;  ///< As its header claims.
};

struct BankSound {
    std::string name; ///< UTF-8, in lower case.
    std::size_t chunk = 0;
};

/// A TRK, SFX, 11K or SND file of engine 1 or 4.
struct DreamFactoryBank {
    std::string track; ///< In lower case, without its extension. May be empty.
    std::vector<BankChunk> chunks;
    std::vector<BankSound> sounds;
    std::vector<BankSound> theme; ///< In playing order.
    std::vector<Remark> remarks;
};

/// By its signature or, as some tools write none, by its length field. `head` is its first 64 bytes or more.
bool isDreamFactoryBank(std::string_view head, std::uintmax_t fileBytes);

/// Throws `FormatError`. A damaged sound is only a remark.
DreamFactoryBank readDreamFactoryBank(std::string_view bytes);

/// Fewer samples than the header claims when the stream ends early.
std::vector<std::int16_t> decodeChunk(const BankChunk& chunk);

} // namespace cuestack
