#pragma once

#include "gpu/emulator/runtime/dispatcher.h"

namespace wb::emulator {

struct GraphNode {
  GraphNode(Graph& owner, Work what, std::vector<GraphNode*> after);
  GraphNode(const GraphNode&) = delete;
  GraphNode& operator=(const GraphNode&) = delete;
  ~GraphNode();

  /// Throws CallFailure unless the handle is that of a live node.
  static GraphNode& from(bridge::Handle handle);

  Graph& graph;
  Work work;
  std::vector<GraphNode*> dependencies;
  const GraphNode* original = nullptr;  ///< What it was cloned from. That may be gone.
  std::vector<void*> argumentPointers;  ///< Lent to the program by cudaGraphKernelNodeGetParams.
};

/// Methods throw CallFailure.
class Graph {
 public:
  GraphNode& add(Work work, std::vector<GraphNode*> dependencies);
  void remove(const GraphNode& node);
  [[nodiscard]] const std::vector<std::unique_ptr<GraphNode>>& nodes() const { return nodes_; }
  [[nodiscard]] GraphNode& cloneOf(const GraphNode& original) const;
  [[nodiscard]] std::shared_ptr<Graph> clone() const;
  /// Each node after all that it depends on, and otherwise in order of creation.
  [[nodiscard]] std::vector<const GraphNode*> inOrder() const;
  /// Takes the other's parameters, if it has the same shape.
  bridge::UpdateResult updateFrom(const Graph& other);

 private:
  std::vector<std::unique_ptr<GraphNode>> nodes_;
};

/// An instantiated graph. Its branches run in streams of its own, so the rules for streams serve for its nodes too.
class ExecutableGraph {
 public:
  explicit ExecutableGraph(const Graph& source);
  [[nodiscard]] const std::shared_ptr<Graph>& graph() const { return graph_; }
  void launch(Scheduler& scheduler, Dispatcher& dispatcher, std::uint32_t stream, std::uint32_t callSpan);

 private:
  struct Run;
  StepPtr issueGraph(Run& run, const Graph& graph, std::uint32_t stream);

  std::shared_ptr<Graph> graph_;
  std::vector<std::uint32_t> branches_;
  StepPtr lastLaunch_;
};

}  // namespace wb::emulator
