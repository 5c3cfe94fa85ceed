// The swarm's count and density in Yuka: each agent weighs eight goals and blends three steering
// behaviours on every tick. It has no combat. This function is handed to the page, so it stands alone.

export function yukaTickMs({ agents, sight, cells, ticks }) {
  const { ArriveBehavior, CellSpacePartitioning, EntityManager, FleeBehavior, GoalEvaluator, SeparationBehavior, Think, Vector3, Vehicle } = window.YUKA;
  const [PARTY, SPACING] = [5, 40];
  const columns = Math.ceil(Math.sqrt(agents / PARTY));
  const side = columns * SPACING;

  class Wish extends GoalEvaluator {
    calculateDesirability(agent) {
      return (agent.neighbors.length * this.characterBias + agent.position.distanceTo(agent.fire)) % 1;
    }
    setGoal(agent) {
      agent.wish = this;
    }
  }

  class Agent extends Vehicle {
    update(delta) {
      this.brain.arbitrate();
      return super.update(delta);
    }
  }

  const world = new EntityManager();
  world.spatialIndex = new CellSpacePartitioning(side + SPACING, 10, side + SPACING, cells, 1, cells);
  for (let index = 0; index < agents; index++) {
    const party = Math.floor(index / PARTY);
    const along = (square) => (square + 0.5) * SPACING - side / 2;
    const fire = new Vector3(along(party % columns), 0, along(Math.floor(party / columns)));
    const post = new Vector3(Math.cos(index * 1.26), 0, Math.sin(index * 1.26)).multiplyScalar(8).add(fire);
    const agent = Object.assign(new Agent(), { fire, maxSpeed: 7, updateNeighborhood: true, neighborhoodRadius: sight });
    agent.position.copy(post);
    agent.brain = new Think(agent);
    for (let goal = 1; goal <= 8; goal++) agent.brain.addEvaluator(new Wish(goal / 8));
    agent.steering.add(new FleeBehavior(fire, 4)).add(new SeparationBehavior()).add(new ArriveBehavior(post));
    world.add(agent);
  }
  const run = (count) => {
    const began = performance.now();
    for (let tick = 0; tick < count; tick++) world.update(0.05);
    return (performance.now() - began) / count;
  };
  run(10);
  return run(ticks);
}
