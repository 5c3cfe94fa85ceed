// The swarm's count and density in Yuka: each agent weighs eight goals and blends three steering
// behaviours on every tick. It has no combat. This function is handed to the page, so it stands alone.
// Call it once in a page: a second set of its classes would slow Yuka's own code.

export function yukaTickMs(agents) {
  const { ArriveBehavior, CellSpacePartitioning, EntityManager, FleeBehavior, GoalEvaluator, SeparationBehavior, Think, Vector3, Vehicle } = window.YUKA;
  const [PARTY, SPACING, SCATTER, SIGHT] = [5, 40, 18, 5];
  const [WARM_TICKS, TIMED_TICKS] = [30, 50];
  const columns = Math.ceil(Math.sqrt(agents / PARTY));

  // Multiples of an irrational number scatter evenly, and the same on every run.
  let draws = 0;
  const share = () => (++draws * draws * Math.SQRT2) % 1;
  const placeOf = (party) => {
    const along = (square) => (square + 0.5 - columns / 2) * SPACING + (share() - 0.5) * SCATTER;
    return new Vector3(along(party % columns), 0, along(Math.floor(party / columns)));
  };

  class Wish extends GoalEvaluator {
    calculateDesirability(agent) {
      const distance = Math.min(1, agent.position.distanceTo(agent.post) / 100);
      return distance * (1 - agent.health * this.characterBias) * (agent.mana + this.characterBias);
    }
    setGoal(agent) {
      agent.choice = this.characterBias;
    }
  }

  // Every query tests every cell, so a coarse grid is the quickest.
  const [world, side, cells] = [new EntityManager(), columns * SPACING * 1.1, Math.ceil(1.5 * agents ** 0.25)];
  world.spatialIndex = new CellSpacePartitioning(side, 10, side, cells, 1, cells);
  const fires = Array.from({ length: agents / PARTY }, (_, party) => placeOf(party));
  const minds = Array.from({ length: agents }, (_, index) => {
    const party = Math.floor(index / PARTY);
    const own = { post: placeOf(party), health: share(), mana: share() };
    const agent = Object.assign(new Vehicle(), own, { maxSpeed: 7, updateNeighborhood: true, neighborhoodRadius: SIGHT });
    agent.position.copy(placeOf(party));
    agent.steering.add(new FleeBehavior(fires[party], SIGHT)).add(new SeparationBehavior()).add(new ArriveBehavior(agent.post));
    world.add(agent);
    const mind = new Think(agent);
    for (let goal = 0; goal < 8; goal++) mind.addEvaluator(new Wish(goal / 8));
    return mind;
  });

  const times = Array.from({ length: WARM_TICKS + TIMED_TICKS }, () => {
    const began = performance.now();
    for (const mind of minds) mind.arbitrate();
    world.update(0.05);
    return performance.now() - began;
  });
  return times.slice(WARM_TICKS).toSorted((a, b) => a - b)[TIMED_TICKS / 2];
}
