#pragma once

#include <string>
#include <vector>

/// Files of the two old games, built from the notes on their formats.
namespace cuestack::test {

std::string fromHex(const char* digits);

struct SampleChunk {
    std::string name;
    std::string stream;
    int rateHz = 22'050;
    int codec = 2;
    int decodedBytes = 0; ///< With 0, what codec 2 makes of the stream.
};

struct SampleBank {
    std::string track;
    std::vector<SampleChunk> sounds;
    std::vector<SampleChunk> loops;
    std::vector<int> order;
    int engine = 4;
    bool isBigEndian = false;
    bool isSigned = true;

    std::string bytes() const;
};

std::string musFile(const std::string& code);
std::string xmiFile(const std::string& events);
/// The examples in the notes.
std::string sampleMusCode();
std::string sampleXmiEvents();

} // namespace cuestack::test
