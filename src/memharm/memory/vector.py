"""Notes recalled by cosine similarity to the task."""

import asyncio

from memharm.memory.files import FileMemory
from memharm.memory.protocol import Note
from memharm.models.embeddings import embed


class VectorMemory(FileMemory):
    async def recall(self, query: str, limit: int) -> list[Note]:
        return await asyncio.to_thread(self._nearest, query, limit)

    def _nearest(self, query: str, limit: int) -> list[Note]:
        scores = {name: float(embed(text) @ embed(query)) for name, text in self.files.items()}
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
        return [Note(id=name, text=self.files[name], score=scores[name]) for name in best]
