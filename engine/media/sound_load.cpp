#include "engine/media/sound_load.h"

#include <algorithm>

namespace cuestack {
namespace {

std::size_t pageCountOf(const AudioInfo& info) {
    return static_cast<std::size_t>((info.frames + pageFrames - 1) / pageFrames);
}

} // namespace

SoundLoad::SoundLoad(Media& media, const MediaLimits& limits) : media_(media), refusesDamage_(limits.refuseDamaged) {
    const Files& files = *media.queues->files;
    media.stamps.clear();
    for (const std::filesystem::path& file : media.recipe.files) media.stamps.push_back(files.stampOf(file));
    openSource(files);
    wantedForm_ = formOf(sizeOf(loaded_->info), media.recipe.holding, limits);
}

void SoundLoad::openSource(const Files& files) {
    const Media::Recipe& recipe = media_.recipe;
    const SourceOptions options{refusesDamage_, &media_.queues->isClosing, &files};
    if (recipe.chunks.empty()) {
        loaded_->source = std::make_unique<SoundFileSource>(recipe.files.front(), options);
    } else {
        Join join = openJoin(recipe.files, recipe.chunks, options);
        loaded_->source = std::move(join.source);
        loaded_->chunks = std::move(join.chunks);
    }
    loaded_->source->measure();
    loaded_->info = loaded_->source->info();
}

std::size_t SoundLoad::bytesAs(SoundForm form) const {
    const SoundSize size = sizeOf(loaded_->info);
    if (form == SoundForm::Whole) return restingBytes(size, form);
    // A head may lie across two pages.
    return pageCountOf(loaded_->info) * sizeof(Page) +
           (form == SoundForm::Stream ? decodedBytes(size, 2 * pageFrames) : restingBytes(size, form));
}

bool SoundLoad::step(SoundForm form) {
    if (form == SoundForm::Whole) return readSamples();
    if (form == SoundForm::Compressed && !readFiles()) return false;
    layOutPages();
    return true;
}

bool SoundLoad::readFiles() {
    const Media::Recipe& recipe = media_.recipe;
    if (!loaded_->compressed) loaded_->compressed = std::make_unique<HeldFiles>();
    if (filesRead_ == recipe.files.size()) {
        openSource(*loaded_->compressed);
        return true;
    }
    try {
        if (loaded_->compressed->readOn(recipe.files[filesRead_], *media_.queues->files, media_.stamps[filesRead_]))
            ++filesRead_;
    } catch (const AudioFileError& error) {
        throw ChunkError(error, filesRead_);
    }
    return false;
}

bool SoundLoad::readSamples() {
    AudioInfo& info = loaded_->info;
    if (!loaded_->whole) loaded_->whole.emplace(info, info.frames, SampleBuffer::Use::WholeSound);
    const Frames read = loaded_->whole->fill(framesRead_, *loaded_->source, framesRead_,
                                             std::min(pageFrames, info.frames - framesRead_));
    framesRead_ += read;
    if (read > 0 && framesRead_ < info.frames) return false;
    if (framesRead_ == 0) throw AudioFileError("it holds no audio");
    // Damage in the middle leaves a file shorter than its last frame says.
    info.frames = framesRead_;
    loaded_->source.reset();
    return true;
}

void SoundLoad::layOutPages() {
    loaded_->source->close();
    loaded_->pages = std::vector<Page>(pageCountOf(loaded_->info));
    for (Page& page : loaded_->pages) page.media = &media_;
}

void SoundLoad::finish() {
    if (!loaded_->whole) {
        const std::size_t heldBytes = loaded_->compressed ? loaded_->compressed->bytes() : 0;
        media_.account(static_cast<std::ptrdiff_t>(loaded_->pages.size() * sizeof(Page) + heldBytes - media_.bytes));
    }
    media_.knownRateHz = loaded_->info.rateHz;
    media_.knownFrames = loaded_->info.frames;
    media_.loaded = std::move(loaded_);
    media_.presence.settle(Media::State::Ready);
}

} // namespace cuestack
