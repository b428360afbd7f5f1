#pragma once

#include "engine/playback/control/request_maker.h"
#include "engine/playback/shared/score_program.h"

namespace cuestack::playback {

/// The controller's view of the scores. One is compiled when it is first asked for, and again after an edit.
class ScoreDirectory {
public:
    /// `awaitMedia` is called for each request that a program holds.
    ScoreDirectory(Outbox& outbox, RequestMaker& requests, std::uint64_t seed,
                   std::function<void(const AddPlay&)> awaitMedia)
        : outbox_(outbox), requests_(requests), seed_(seed), awaitMedia_(std::move(awaitMedia)) {}

    void update(const Catalog& catalog);
    /// A bank was opened or closed, so the next request for each score finds its names again.
    void forgetNames() { ++namesEpoch_; }
    bool set(const SetScore& change, When at);

private:
    struct Entry {
        ScoreState state;
        std::shared_ptr<const ScoreProgram> program;
        std::uint64_t namesEpoch = 0;
    };

    void compile(Entry& entry, const Score& score);

    Outbox& outbox_;
    RequestMaker& requests_;
    std::uint64_t seed_;
    std::function<void(const AddPlay&)> awaitMedia_;
    Catalog catalog_;
    std::uint64_t namesEpoch_ = 0;
    std::map<ScoreId, Entry> entries_;
};

} // namespace cuestack::playback
