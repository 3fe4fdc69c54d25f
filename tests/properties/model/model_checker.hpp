#pragma once

#include <memory>
#include <reliquary/world.hpp>

namespace reliquary::model {

struct State;

// A differential checker for a world that starts empty. Call it after the world has applied each
// command; it throws a Violation if the model's result or state differs.
class ModelChecker {
 public:
  explicit ModelChecker(const World& world);
  ~ModelChecker();

  void check_command(const Command& command, const Result& result);
  void check_reload(const Graph& graph, const Result& result);

 private:
  const World& world_;
  std::unique_ptr<State> state_;
};

}  // namespace reliquary::model
