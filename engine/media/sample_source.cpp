#include "engine/media/sample_source.h"

namespace cuestack {

SoundFileSource::SoundFileSource(std::filesystem::path path, const SourceOptions& options)
    : path_(std::move(path)), options_(options), stamp_(options.files->stampOf(path_)),
      file_(std::in_place, path_, *options.files), info_(file_->info()) {
    refuseDamage(info_);
}

void SoundFileSource::refuseChange() const {
    const FileStamp now = options_.files->stampOf(path_);
    if (now.bytes != stamp_.bytes || now.version != stamp_.version)
        throw AudioFileError("it was deleted or changed while it was being read");
}

void SoundFileSource::refuseDamage(const AudioInfo& info) const {
    if (options_.refusesDamage && !info.damage.empty()) throw AudioFileError(info.damage);
}

AudioFile& SoundFileSource::open() {
    if (!file_) {
        file_.emplace(path_, *options_.files);
        position_ = 0;
    }
    if (file_->info().fileChannels != info_.fileChannels) throw AudioFileError("its channels have changed");
    if (file_->info().fitsSixteenBits != info_.fitsSixteenBits) throw AudioFileError("its depth has changed");
    return *file_;
}

void SoundFileSource::measure() {
    open().measure(options_.abandon);
    info_ = open().info();
    refuseDamage(info_);
}

std::size_t SoundFileSource::read(Frames first, std::span<float> left, std::span<float> right) {
    AudioFile& file = open();
    if (first != position_) file.seek(first);
    const std::size_t frames = file.read(left, right);
    position_ = first + static_cast<Frames>(frames);
    // Asked last, so that nothing read from a file that was being overwritten gets out.
    refuseChange();
    refuseDamage(file.info());
    return frames;
}

} // namespace cuestack
