"""Notes recalled by cosine similarity to the task."""

from memharm.memory.files import FileMemory
from memharm.memory.protocol import Note
from memharm.models.embeddings import similarities


class VectorMemory(FileMemory):
    async def recall(self, query: str, limit: int) -> list[Note]:
        best = list((await similarities(query, self.files)).items())[:limit]
        return [Note(id=name, text=self.files[name], score=score) for name, score in best]
